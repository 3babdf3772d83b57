package match

import (
	"fmt"
	"os"
)

func debug(what string, s setting, rest ...any) {
	if os.Getenv("MATCH_DEBUG") != "" {
		fmt.Fprintln(os.Stderr, what, Describe(s.spec()), s.family.base.Voting, s.family.base.Scale.Sample, s.family.flaw != nil, rest)
	}
}
