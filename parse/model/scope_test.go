package model_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/runtime/jvm/jvmtest"
)

func written(name, value string) model.Property {
	return model.Property{Name: name, Value: model.Written(source.Span{}, source.Plain(value))}
}

func holding(class, name string, objects ...*model.Object) *model.Object {
	return &model.Object{Class: "org.apache.activemq." + class, Properties: []model.Property{{Name: name, Objects: objects}}}
}

// entriesFor answers "QUEUE PATTERN…" with the positions of the entries that grant a
// right, and of the policies that may be picked.
func entriesFor(question string) (granting, picked string) {
	words := strings.Fields(question)
	var entries []*model.Object
	for i, pattern := range words[1:] {
		entries = append(entries, &model.Object{Properties: []model.Property{written("queue", pattern), written("read", strconv.Itoa(i))}})
	}
	broker := holding("broker.BrokerService", "plugins",
		holding("security.AuthorizationPlugin", "map", holding("security.DefaultAuthorizationMap", "authorizationEntries", entries...)))
	broker.Properties = append(broker.Properties, model.Property{Name: "destinationPolicy", Objects: []*model.Object{holding("PolicyMap", "policyEntries", entries...)}})
	b, queue := model.NewBroker(broker), model.Queue(words[0])
	var positions []string
	for _, policy := range b.Policies.Contenders(queue) {
		positions = append(positions, strconv.Itoa(slices.Index(entries, policy.Object)))
	}
	slices.Sort(positions)
	return strings.Join(b.Access.Granted(model.Read, queue).Names(), ""), strings.Join(positions, "")
}

var entryCases = map[string]string{
	"a.b > a.> a.b":       "012 2",
	"a.b a.> a.*":         "01 01",
	"a.b.c a.*.c *.b.>":   "01 0",
	"a.us a.>.eu":         "0 ",
	"a a.>.eu a.>.> a.>":  "2 2",
	"a.b a.>.>":           "0 0",
	"a.x b.y,a.x a.>":     "01 1",
	"a.x a.x,b.y a.>":     "01 0",
	"a a a":               "01 01",
	"b x,topic://b *.* >": "2 2",
}

func TestEntriesForADestination(t *testing.T) {
	for question, want := range entryCases {
		if granting, picked := entriesFor(question); granting+" "+picked != want {
			t.Errorf("%s: got %q and %q, want %q", question, granting, picked, want)
		}
	}
}

func TestEntriesAgreeWithJava(t *testing.T) {
	maker := urlMaker{rand.New(rand.NewPCG(3, 4))}
	name := func(segments ...string) string {
		parts := make([]string, 1+maker.IntN(3))
		for i := range parts {
			parts[i] = maker.any(segments...)
		}
		return strings.Join(parts, ".")
	}
	pattern := func() string { return name("a", "a", "b", "*", "*", ">") }
	var questions []string
	for question := range entryCases {
		questions = append(questions, question)
	}
	for range 5000 {
		question := name("a", "a", "b")
		for range 2 + maker.IntN(4) {
			// Not followed: a list whose members have ">" inside, and complete each other.
			list := strings.ReplaceAll(pattern()+","+pattern(), ">.", "*.")
			question += " " + maker.mostly(pattern(), list)
		}
		questions = append(questions, question)
	}
	byChance, wider := 0, 0
	for i, answer := range jvmtest.Ask(t, "testdata/ReadEntries.java", questions) {
		wantGranting, wantPicked, _ := strings.Cut(answer, " ")
		granting, picked := entriesFor(questions[i])
		// Among three or more, some orders may never bring a contender to the front.
		if len(picked) > 2 && len(wantPicked) > 1 && picked != wantPicked && strings.Trim(wantPicked, picked) == "" {
			wider, picked = wider+1, wantPicked
		}
		if granting != wantGranting || picked != wantPicked {
			t.Errorf("%s: got %q and %q, Java %q and %q", questions[i], granting, picked, wantGranting, wantPicked)
		}
		if len(wantPicked) > 1 {
			byChance++
		}
	}
	t.Logf("%d maps, %d decided by chance, %d with a contender that Java never picked", len(questions), byChance, wider)
}
