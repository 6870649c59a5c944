package boot

import (
	"fmt"
	"strings"

	"github.com/mqlint/mqlint/lint"
	"github.com/mqlint/mqlint/parse/words"
	"github.com/mqlint/mqlint/rules/internal/example"
)

func ownFactoryExample(parameter, url string) []lint.Example {
	return example.Files(example.File("application.properties", example.BootURLLine), example.File("JmsConfig.java", `
		import org.apache.activemq.ActiveMQConnectionFactory;
		import org.springframework.beans.factory.annotation.Value;
		import org.springframework.context.annotation.Bean;
		import org.springframework.context.annotation.Configuration;

		@Configuration
		class JmsConfig {
		    @Bean
		    ActiveMQConnectionFactory connectionFactory(`+parameter+`) {
		        return new ActiveMQConnectionFactory(`+url+`);
		    }
		}`))
}

var bootKeysBypassed = &lint.Rule{
	ID:       "boot-keys-bypassed",
	Summary:  "the application's own factory makes Boot ignore its keys",
	Severity: lint.Warning,
	Doc: func() lint.Doc {
		return lint.Doc{
			Why: "Boot builds a factory from `spring.activemq.*` only when the application defines no ConnectionFactory bean. With one, " +
				"the keys do nothing unless that bean reads them.\n\n" +
				"Keys that code or a placeholder asks for are left alone, and a bean under a condition or a profile silences the rule.",
			Basis: "Spring Boot's ActiveMQConnectionFactoryConfiguration",
			Bad:   ownFactoryExample("", `"tcp://localhost:61616"`),
			Good:  ownFactoryExample(`@Value("${spring.activemq.broker-url}") String url`, "url"),
		}
	},
	Run: func(p *lint.Pass) {
		for _, a := range p.Model.Keys.Applications {
			keys := keysLeftToBoot(a)
			if !a.OwnFactory.Valid() || len(keys) == 0 {
				continue
			}
			var names []string
			for _, k := range keys {
				names = append(names, strings.SplitN(k.Name, ".", 3)[2])
			}
			p.Report(lint.Finding{
				At: keys[0].Value.Key,
				Message: fmt.Sprintf("the application defines its own connection factory and does not read %s, so %s no effect",
					words.Some(names, 4), words.Verb(len(names), "the key has", "these keys have")),
				Related: []lint.Related{{At: a.OwnFactory, Message: "Boot builds no factory beside this one"}},
			})
		}
	},
}
