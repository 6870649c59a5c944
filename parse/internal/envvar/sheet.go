package envvar

import (
	"strings"

	"github.com/mqlint/mqlint/parse/internal/scan"
	"github.com/mqlint/mqlint/parse/internal/settings"
	"github.com/mqlint/mqlint/parse/lazy"
)

var (
	listItem  = lazy.MustCompile(`(?i)(?:^|\.)(?:environment|env)\[\d+\]$`)
	mapItem   = lazy.MustCompile(`(?i)(?:^|\.)(?:environment|env)\.([A-Za-z_][\w.-]*)$`)
	pairValue = lazy.MustCompile(`(?i)^(.*(?:env|environment|envvars)\[\d+\])\.value$`)
	itemName  = lazy.MustCompile(`^([A-Za-z_][\w.-]*)=`)
)

// InPropertySource returns the variables of a compose or Kubernetes file, and the -D
// options in the values of any YAML or properties file.
func InPropertySource(propertySource *settings.PropertySource) []Variable {
	var found []Variable
	for i, e := range propertySource.Entries {
		written := e.Value.String()
		if propertySource.Boot || !propertySource.InForce(i) || !strings.Contains(written, ":") {
			continue
		}
		if v, ok := variable(propertySource, e); ok {
			v.Value, v.Place, v.Written = expand(v.Value), e.Key, e.Value.Span()
			found = append(found, v)
		}
		if !strings.Contains(written, "-D") && !strings.Contains(written, "--spring.") {
			continue
		}
		for _, line := range e.Value.Split("\n") {
			for _, v := range options(statement(line), shell) {
				v.Place = e.Key
				found = append(found, v)
			}
		}
	}
	return found
}

func variable(propertySource *settings.PropertySource, e settings.Entry) (Variable, bool) {
	if propertySource.File.Kind != scan.YAML {
		return Variable{}, false
	}
	if name := itemName.FindStringSubmatch(e.Value.String()); name != nil && listItem.MatchString(e.Key) {
		return Variable{Name: name[1], Value: e.Value.From(len(name[0]))}, true
	}
	if item := pairValue.FindStringSubmatch(e.Key); item != nil {
		name, ok := propertySource.Get(item[1] + ".name")
		return Variable{Name: name.Value.String(), Value: e.Value}, ok
	}
	if name := mapItem.FindStringSubmatch(e.Key); name != nil {
		return Variable{Name: name[1], Value: e.Value}, true
	}
	// A ConfigMap that envFrom loads has no telling path.
	name := e.Key[strings.LastIndexByte(e.Key, '.')+1:]
	return Variable{Name: name, Value: e.Value}, IsBootURL(name)
}
