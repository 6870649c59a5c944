package spring

import (
	"strings"

	"github.com/mqlint/mqlint/parse/model"
)

// JettyBeans returns the beans that say what the web console serves, and to whom.
func (c *Context) JettyBeans() []model.Bean {
	var beans []model.Bean
	for _, d := range c.documents {
		if !strings.Contains(d.File.Text, "org.eclipse.jetty.") {
			continue
		}
		for _, e := range d.definitions {
			switch (&model.Object{Class: c.classOf(e)}).SimpleClass() {
			case "WebAppContext", "ConstraintMapping", "MethodInvokingFactoryBean":
				if c.active(e) {
					beans = append(beans, model.Bean{Object: c.object(e)})
				}
			}
		}
	}
	return beans
}
