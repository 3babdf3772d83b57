package verify

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func TestAnotherLookFailsOnlyOnAnswers(t *testing.T) {
	image := func(keys string) Files { return resultWith(`"published": {"image": {` + keys + `}}`) }
	table := func(text string) Files { return Files{"sweep.csv": []byte(text)} }
	const byPicture = "C,rank," + pictureColumn + "\n"
	for _, test := range []struct {
		name, mention   string
		baseline, fresh Files
		isAnswer        bool
	}{
		{"redrawn", "figure.png", scene{markers: 3}.png(t), scene{markers: 2}.png(t), false},
		{"new figure", "figure.png", resultWith(`"b": 1`), joined(resultWith(`"b": 1`), scene{}.png(t)), false},
		{"lost figure", "figure.png", scene{}.png(t), Files{}, false},
		{"new warning", "warnings", resultWith(`"warnings": []`), resultWith(`"warnings": ["Mind b."]`), false},
		{"reworded", "warnings", resultWith(`"warnings": ["A."]`), resultWith(`"warnings": ["B."]`), false},
		{"lost note", "note", image(`"note": "far"`), image(``), false},
		{"proof", "kkt_violation", resultWith(`"kkt_violation": 0`), resultWith(`"kkt_violation": 1e-5`), false},
		{"distance", "distance_pixels", image(`"distance_pixels": 1`), image(`"distance_pixels": 0.5`), false},
		{"frame", "frame", image(`"frame": [1, 9, 9, 1]`), image(`"frame": [1.5, 9, 9, 1]`), false},
		{"ranks by picture", "rank", table(byPicture + "1,2,30\n"), table(byPicture + "1,3,40\n"), false},
		{"ranks by accuracy", "rank", table("C,rank\n1,2\n"), table("C,rank\n1,3\n"), true},
		{"verdict", "verdict", image(`"verdict": "match"`), image(`"verdict": "undecided"`), true},
		{"number", "slope", resultWith(`"slope": 1`), resultWith(`"slope": 1.01`), true},
		{"class", "classes", resultWith(`"classes": ["a b"]`), resultWith(`"classes": ["a c"]`), true},
		{"lost table", "sweep.csv", table("C\n1\n"), Files{}, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			wantDifference(t, mustCompare(t, "", test.baseline, test.fresh), test.mention)
			c, err := Compare(Settings{}, test.baseline, test.fresh)
			if err != nil {
				t.Fatal(err)
			}
			if test.isAnswer {
				wantDifference(t, c, test.mention)
				return
			}
			wantDifference(t, c, "")
			if notes := fmt.Sprint(c.Additions); !strings.Contains(notes, test.mention) {
				t.Errorf("notes = %s, want one on %s", notes, test.mention)
			}
		})
	}
}

func joined(a, b Files) Files {
	maps.Copy(a, b)
	return a
}

func TestUpdateBringsABaselineToThisLook(t *testing.T) {
	dir, fresh := t.TempDir(), resultWith(`"warnings": ["New."]`)
	c, err := Compare(Settings{}, resultWith(`"warnings": []`), fresh)
	if err != nil {
		t.Fatal(err)
	}
	if err := c.Update(dir); err != nil {
		t.Fatal(err)
	}
	baseline, err := Load(dir)
	if look, _ := lookOf(baseline); err != nil || look != Look ||
		string(baseline["result.json"]) != string(fresh["result.json"]) {
		t.Errorf("the baseline is %s (error: %v)", baseline, err)
	}
}

func TestDamagedRecordOfTheLookFails(t *testing.T) {
	for _, text := range []string{"", "{}", `{"look": "two"}`} {
		wantDifference(t, mustCompare(t, "", Files{recordName: []byte(text)}, Files{}), "cannot be read")
	}
}
