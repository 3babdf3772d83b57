package digest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func mustRead(t *testing.T, keys string) *Digest {
	t.Helper()
	d, err := Read([]byte("{" + keys + "}"))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAnUnheardOfScoreIsFound(t *testing.T) {
	d := mustRead(t, `"rows": 9, "train_mse": 2, "test_rows": 4, "test_log_loss": 0.123456, "cv_accuracy": 0.5,
		"cv_accuracy_mean": 0.51, "cv_accuracy_sd": 0.0234, "nested_f1_mean": 0.7, "cv_fold_accuracies": [1, 0]`)
	if got, want := d.Measures(), []string{"mse", "log_loss", "accuracy", "f1"}; !slices.Equal(got, want) {
		t.Errorf("measures = %q, want %q", got, want)
	}
	got := []string{
		d.Score(Test, d.MainMeasure(Test)), d.Score(CV, "accuracy"), d.OverFolds(CV, "accuracy"), d.Score(Nested, "f1"),
		d.Score(Train, "f1"), Heading("test_log_loss"), Heading("b"), Heading("cv_r2"),
	}
	want := []string{"0.12346", "50%", "51% ± 2.3%", "0.7", "", "Test log loss", "b", "Cross-validated R²"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestTheScoreThatRankedASweepIsTheMainOne(t *testing.T) {
	d := mustRead(t, `"cv_accuracy": 0.9, "cv_f1": 0.4, "sweep": {"ranked_by": "cv_f1"}`)
	if got := d.MainMeasure(CV); got != "f1" {
		t.Errorf("got %q", got)
	}
}

func TestAClaimKeepsThePublishedUnitsAndIsShort(t *testing.T) {
	many := strings.Repeat("0.25, ", 999) + "1"
	for _, test := range []struct{ printed, got, want string }{
		{"96.9%", "0.96875", "96.9% 96.875% ± 0.05%"},
		{"0.969", "0.96875", "0.969 0.96875 ± 0.0005"},
		{"[" + many + "]", "[" + many + "]", strings.Repeat("["+many[:48]+"… 992 more] ", 2) + "± 0.0005"},
	} {
		const claim = `"published": {"values": [{"key": "k", "printed": %q, "got": %s, "tolerance": 0.0005}]}`
		c := mustRead(t, fmt.Sprintf(claim, test.printed, test.got)).Claims()[0]
		if got := fmt.Sprint(c.Published, " ", c.Ours, " ", c.Tolerance); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
