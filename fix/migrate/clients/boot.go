package clients

import (
	"slices"
	"strconv"

	"github.com/mqlint/mqlint/fix/migrate"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

const bootPrefix = "spring.activemq"

// bootSetters are the keys that Boot hands to the factory, and has no Artemis key for.
var bootSetters = map[string]string{
	"packages.trust-all": "trustAllPackages", "packages.trusted": "trustedPackages",
	"non-blocking-redelivery": "nonBlockingRedelivery", "send-timeout": "sendTimeout", "close-timeout": "closeTimeout",
}

// draftBoot converts one profile's URL, and the keys of all profiles: a module
// has one starter.
func (v *converter) draftBoot(c *client) {
	f := c.factory
	i := slices.IndexFunc(c.model.Keys.Applications, func(a *model.BootApplication) bool { return a.Factory == f })
	if i < 0 {
		c.block("spring.activemq.broker-url is not set; use spring-boot-starter-artemis with spring.artemis.mode=native and a broker-url")
		return
	}
	application, code := c.model.Keys.Applications[i], c.model.Facts(f.Module).Code
	if at, found := code.Mentions("ActiveMQConnectionFactoryCustomizer", "ActiveMQProperties"); found || code.Factory().Valid() {
		c.block("the code at " + at.Or(code.Factory()).Place() + " sets up the factory")
	}
	if boot := c.model.Facts(f.Module).Boot; boot.Before(2, 5, 0) {
		c.block("spring.artemis.broker-url needs Spring Boot 2.5")
	}
	for _, k := range application.Keys {
		if k.ReadByProject && k.IsUnder(bootPrefix) {
			c.block("the project reads " + k.Name + " by that name")
		}
	}
	c.convertURL(f.URL, c.bootOptions(application))
	v.convertAlternatives(c, func(k model.Key) bool { return k.Is(bootPrefix + ".broker-url") })
	for _, file := range v.FilesOf(f.Module) {
		v.moveBootKeys(c, v.Entries(file))
	}
}

// bootOptions returns the URL options for the keys in force that Boot drops.
func (c *client) bootOptions(application *model.BootApplication) []option {
	var options []option
	for _, name := range []string{"packages.trusted", "packages.trust-all", "send-timeout", "non-blocking-redelivery", "close-timeout"} {
		p := model.Property{Name: bootSetters[name]}
		var keys []model.Key
		for _, k := range application.Keys {
			if k.Is(bootPrefix + "." + name) {
				keys, p.Value, p.Items = append(keys, k), k.Value, append(p.Items, k.Value.Text)
			}
		}
		if len(keys) == 0 {
			continue
		}
		if ms, ok := p.Value.BootMillis(); name == "send-timeout" && ok {
			p.Value.Text = source.Plain(strconv.FormatInt(ms, 10))
		} else if name == "send-timeout" {
			p.Value.State = model.Unknown
		}
		a := c.factoryAnswer(p)
		for _, k := range keys {
			c.note(k.Value.Key, k.Name, a.outcome, a.note)
		}
		options = append(options, a.options...)
	}
	return options
}

func (v *converter) moveBootKeys(c *client, all []model.Key) {
	var dropped []model.Key
	for _, k := range all {
		at := k.Value.Key
		isURL := k.Is(bootPrefix + ".broker-url")
		switch {
		case k.IsUnder("spring.artemis"):
			c.block(at.Place() + " already sets " + k.Name)
		case !k.IsUnder(bootPrefix):
		case isURL || k.Is(bootPrefix+".user") || k.Is(bootPrefix+".password") || k.IsUnder(bootPrefix+".pool"):
			c.places = append(c.places, at)
			c.edit(moveToArtemis(k))
			note := "moves to spring.artemis"
			if isURL {
				c.edit(addNativeMode(k))
				note += ", with mode=native so that Boot embeds no broker"
			}
			c.note(at, k.Name, migrate.Converted, note)
		default:
			c.places, dropped = append(c.places, at), append(dropped, k)
			v.noteDroppedKey(c, k)
		}
	}
	for _, k := range dropped {
		c.edit(removeKey(k, all, dropped))
	}
}

func (v *converter) noteDroppedKey(c *client, k model.Key) {
	a := byHand("Boot has no such key for Artemis; check that the application does without it")
	if k.Is(bootPrefix+".in-memory") || k.Is(bootPrefix+".embedded.enabled") {
		a = notNeeded("spring.artemis.mode=native embeds no broker")
	}
	for name := range bootSetters {
		if k.Is(bootPrefix + "." + name) {
			a = notNeeded("it is not in force")
			if v.inForce(k) {
				return // bootOptions accounts for it, under the profile that has it
			}
		}
	}
	c.note(k.Value.Key, k.Name, a.outcome, a.note)
}

func (v *converter) inForce(k model.Key) bool {
	for _, m := range v.Project.Models {
		for _, a := range m.Keys.Applications {
			if a.Factory != nil && slices.ContainsFunc(a.Keys, func(other model.Key) bool { return other.Value.Key == k.Value.Key }) {
				return true
			}
		}
	}
	return false
}

func addNativeMode(url model.Key) source.Change {
	change := url.Editor.AddSibling("mode", "native")
	if change.Refusal() != "" {
		return change
	}
	edit := change.Edits()[0]
	return overwrite(edit.At, productName.ReplaceAllString(edit.New, "artemis"))
}
