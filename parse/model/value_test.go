package model_test

import (
	"testing"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

func TestSizesAreReadAsXBeanDoes(t *testing.T) {
	const refused = -1
	for text, want := range map[string]int64{
		"0": 0, " 12 ": 12, "12b": 12, "1k": 1 << 10, "64 MB": 64 << 20, "2\tGb ": 2 << 30,
		"": refused, "mb": refused, "1 m b": refused, "1.5gb": refused, "-1": refused, "+1": refused, "1 tb": refused, "1kk": refused, "9000000000 gb": refused,
	} {
		if got, ok := model.Written(source.Span{}, source.Plain(text)).Bytes(); ok != (want != refused) || ok && got != want {
			t.Errorf("%q: got %d, %t", text, got, ok)
		}
	}
}

func TestKeysAreComparedWithoutCaseOrSeparators(t *testing.T) {
	const name, prefix = "spring.activemq.broker-url", "spring.activemq"
	for written, want := range map[string][2]bool{
		name: {true, true}, "Spring.active-MQ.brokerUrl_": {true, true}, name + "[0]": {true, true},
		name + "s": {false, true}, "spring.activemq.broker": {false, true}, prefix: {}, "spring.activemqs.a": {}, "": {},
	} {
		if key := (model.Key{Name: written}); [2]bool{key.Is(name), key.IsUnder(prefix)} != want {
			t.Errorf("%q: want %v", written, want)
		}
	}
}
