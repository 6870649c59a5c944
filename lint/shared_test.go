package lint_test

import (
	"testing"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/model"
)

func TestASharedAnswerIsFoundOnceForEachModel(t *testing.T) {
	searches := 0
	profile := lint.Shared[string]{Find: func(m *model.Model) string {
		searches++
		return m.Profile
	}}
	asks := func(p *lint.Pass) {
		if got := profile.In(p); got != p.Model.Profile {
			t.Errorf("got %q under %q", got, p.Model.Profile)
		}
	}
	project := &model.Project{Models: []*model.Model{{}, {Variant: model.Variant{Profile: "prod"}}}}
	lint.Run(project, lint.Options{Rules: []*lint.Rule{{ID: "a", Run: asks}, {ID: "b", Run: asks}}})
	if searches != len(project.Models) {
		t.Errorf("searched %d times", searches)
	}
}
