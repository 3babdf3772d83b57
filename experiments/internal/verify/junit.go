package verify

import (
	"encoding/xml"
	"io"
	"strings"
)

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"` // Jenkins's schema allows it here, and not on the root
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Detail  string `xml:",chardata"`
}

// WriteJUnit writes the outcomes as JUnit XML, one test case an experiment.
func WriteJUnit(w io.Writer, outcomes []Outcome) error {
	count := countVerdicts(outcomes)
	counts := junitCounts{Name: "svmlab verify", Tests: len(outcomes), Failures: count[Failed], Errors: count[Broken]}
	report := junitReport{junitCounts: counts, Suite: junitSuite{junitCounts: counts, Skipped: count[Skipped]}}
	for _, outcome := range outcomes {
		report.Suite.Cases = append(report.Suite.Cases, newJUnitCase(outcome))
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func newJUnitCase(outcome Outcome) junitCase {
	test := junitCase{Name: outcome.Name, Class: "svmlab.verify", Output: strings.Join(outcome.Notes, "\n")}
	switch outcome.Verdict {
	case Failed:
		lines := make([]string, len(outcome.Differences))
		for i, difference := range outcome.Differences {
			lines[i] = difference.String()
		}
		test.Failure = &junitMessage{Message: lines[0], Detail: strings.Join(lines, "\n")}
	case Broken:
		test.Error = &junitMessage{Message: outcome.Err.Error()}
	case Skipped:
		test.Skipped = &junitMessage{Message: outcome.Err.Error()}
	}
	return test
}
