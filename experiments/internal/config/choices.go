package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/suggest"
	"github.com/svmlab/svmlab/solver/kernel"
)

// choicesOf returns the words that a text with this tag may be, or nil if it may be any. The tag `enum` lists them,
// or `registry` names the list that another package keeps, so that a new entry there needs no change here.
func choicesOf(tag reflect.StructTag) []string {
	switch registry := tag.Get("registry"); registry {
	case "":
		if words := tag.Get("enum"); words != "" {
			return strings.Split(words, ",")
		}
		return nil
	case "formats":
		return table.Formats()
	case "kernels":
		var names []string
		for _, family := range kernel.Types() {
			names = append(names, string(family))
		}
		return names
	default:
		panic("config: no registry is named " + registry) // the schema's test reads every tag
	}
}

// checkChoice checks that node is one of the known words, if there are any.
func checkChoice(node *yaml.Node, known []string) error {
	if known == nil || slices.Contains(known, node.Value) {
		return nil
	}
	if strings.EqualFold(node.Value, "gaussian") && slices.Contains(known, "rbf") {
		return nodeErrorf(node, "the Gaussian kernel is named rbf")
	}
	advice := "the choices are "
	if nearest, ok := suggest.Nearest(node.Value, known); ok {
		advice = fmt.Sprintf("did you mean %q? The choices are ", nearest)
	}
	return nodeErrorf(node, "unknown value %s; %s%s", fault.Quote(node.Value), advice, strings.Join(known, ", "))
}
