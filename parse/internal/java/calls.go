package java

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/catalog"
	"github.com/mqlint/mqlint/parse/internal/artemis"
	"github.com/mqlint/mqlint/parse/lazy"
	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
)

const (
	activeMQ         = "org.apache.activemq."
	springJMS        = "org.springframework.jms."
	defaultContainer = springJMS + "listener.DefaultMessageListenerContainer"
	simpleContainer  = springJMS + "listener.SimpleMessageListenerContainer"
	policyMap        = activeMQ + "broker.region.policy.RedeliveryPolicyMap"

	// The modes of javax.jms.Session.
	transacted        = "0"
	clientAcknowledge = "2"
)

var roles = map[string]role{
	model.ClassRedeliveryPolicy:                                      settingsRole,
	policyMap:                                                        settingsRole,
	activeMQ + "ActiveMQPrefetchPolicy":                              settingsRole,
	activeMQ + "command.ActiveMQQueue":                               settingsRole,
	activeMQ + "command.ActiveMQTopic":                               settingsRole,
	activeMQ + "pool.PooledConnectionFactory":                        wrapperRole,
	activeMQ + "jms.pool.PooledConnectionFactory":                    wrapperRole,
	"org.messaginghub.pooled.jms.JmsPoolConnectionFactory":           wrapperRole,
	springJMS + "connection.CachingConnectionFactory":                wrapperRole,
	springJMS + "connection.SingleConnectionFactory":                 wrapperRole,
	springJMS + "connection.UserCredentialsConnectionFactoryAdapter": wrapperRole,
	defaultContainer:                                                 containerRole,
	simpleContainer:                                                  containerRole,
	springJMS + "config.DefaultJmsListenerContainerFactory":          containerFactoryRole,
	springJMS + "config.SimpleJmsListenerContainerFactory":           containerFactoryRole,
}

var libraryConstants = map[string]string{
	"SESSION_TRANSACTED": transacted, "AUTO_ACKNOWLEDGE": "1", "CLIENT_ACKNOWLEDGE": clientAcknowledge, "DUPS_OK_ACKNOWLEDGE": "3",
	"CACHE_NONE": "0", "CACHE_CONNECTION": "1", "CACHE_SESSION": "2", "CACHE_CONSUMER": "3", "CACHE_AUTO": "4",
	"NO_MAXIMUM_REDELIVERIES": "-1", "TRUE": "true", "FALSE": "false",
}

func libraryConstant(name string) (string, bool) {
	owner, last := splitName(name)
	_, class := splitName(owner)
	known, ok := libraryConstants[last]
	return known, ok && slices.Contains([]string{"Session", "QueueSession", "TopicSession", "ActiveMQSession", "JMSContext", "DefaultMessageListenerContainer", "RedeliveryPolicy", "Boolean"}, class)
}

// call is one of a method or a constructor.
type call struct {
	name                         string
	arguments                    []value
	at, key, statement, receiver source.Span
}

func (c call) argument(i int) value {
	if i < len(c.arguments) {
		return c.arguments[i]
	}
	return unknownAt(c.at)
}

// classOf goes by the imports, which tell ActiveMQ's factory from its namesake in Artemis.
func (r *reader) classOf(name string) (string, role) {
	for _, class := range r.meanings(name) {
		if role, ok := roles[class]; ok {
			return class, role
		}
		if strings.HasSuffix(class, "ConnectionFactory") && (class == model.ClassFactory || catalog.LookupClass(class).Is(model.ClassFactory)) {
			return class, factoryRole
		}
	}
	return "", noRole
}

func (r *reader) newObject(role role, at source.Span, parent *object) *object {
	o := &object{role: role, at: at, parent: parent, branch: r.branch, bootDefaults: -1}
	r.objects = append(r.objects, o)
	return o
}

func (r *reader) construct(c call) value {
	class, role := r.classOf(c.name)
	if role == noRole {
		if _, simple := splitName(c.name); simple == "URI" && len(c.arguments) == 1 {
			r.offer(c.arguments[0])
			return c.arguments[0].through(c.at)
		}
		if count := len(c.arguments); (count == 1 || count == 3) && slices.ContainsFunc(r.meanings(c.name), artemis.IsFactory) {
			r.coreURLs = append(r.coreURLs, c.arguments[0])
			if kind := c.arguments[0].kind; kind != unknownValue && kind != foreignValue {
				r.followed = append(r.followed, c.key)
			}
			r.secrets = append(r.secrets, c.arguments[min(count, 2):]...)
		}
		r.unfollowed(c)
		return unknownAt(c.at)
	}
	o := r.newObject(role, c.key, nil)
	o.class = class
	var names []string
	switch count := len(c.arguments); {
	case role == factoryRole:
		names, o.mayFail = map[int][]string{1: {"brokerURL"}, 3: {"userName", "password", "brokerURL"}}[count], r.expectsFailure()
	case role == wrapperRole && strings.HasPrefix(class, springJMS):
		names = []string{"targetConnectionFactory"}
	case role == wrapperRole:
		names = []string{"connectionFactory"}
	case strings.Contains(class, ".command."):
		names = []string{"physicalName"}
	}
	o.open = len(c.arguments) > len(names)
	for i, v := range c.arguments[:min(len(names), len(c.arguments))] {
		// ActiveMQ's own defaults are as good as no argument.
		if v.kind != foreignValue || !strings.HasPrefix(v.name, "ActiveMQConnection") || !strings.Contains(v.name, ".DEFAULT_") {
			r.set(o, names[i], call{arguments: []value{v}, key: v.at})
		}
	}
	return o.valueAt(c.at)
}

// expectsFailure reports whether the method at hand looks like a test of bad input.
func (r *reader) expectsFailure() bool {
	if r.method == nil {
		return r.branch != 0
	}
	first := r.method.nameAt
	if len(r.method.annotations) > 0 {
		first = r.method.annotations[0].at
	}
	for i := first; i < r.tokens[r.method.body].pair; i++ {
		if text := r.text(i); text == "catch" || text == "fail" || strings.HasPrefix(text, "expect") || strings.HasPrefix(text, "assertThrows") {
			return true
		}
	}
	return false
}

var (
	// usesFactory matches what takes a factory or a destination and leaves it as it is.
	usesFactory = lazy.MustCompile(`^(?:Jms(?:Messaging)?Template|JmsTransactionManager|set(?:Target)?ConnectionFactory|jmsComponent\w*|createProducer|send)$`)
	takesURL    = lazy.MustCompile(`(?i)^(?:set\w*|with\w*|broker)?ur[il]$|ConnectionFactory$|^activeMQComponent$|^(?:put|setProperty)$`)
)

// unfollowed is a call of code that is not read.
func (r *reader) unfollowed(c call) {
	r.setsOtherPolicy = r.setsOtherPolicy || strings.Contains(c.name, "etRedeliveryPolicy")
	if c.name == "addConnector" || c.name == "setUri" {
		r.listening = append(r.listening, c.arguments...)
	}
	for _, v := range c.arguments {
		switch {
		case v.object != nil || v.kind == listValue:
			if v.share(); !usesFactory.MatchString(c.name) {
				v.escape()
			}
		case v.kind == stringValue || v.kind == joinedValue:
			if strings.HasPrefix(v.at.Text(), `"failover:`) && takesURL.MatchString(c.name) {
				r.offer(v)
			}
		case c.name == "append" || c.name == "StringBuilder" || c.name == "StringBuffer" || c.name == "format" || c.name == "join":
			r.fragments = append(r.fragments, v)
		}
	}
}

func (r *reader) invoke(receiver value, c call) value {
	if strings.HasSuffix(c.name, "Connection") && strings.HasPrefix(c.name, "create") && len(c.arguments) == 2 || c.name == "createContext" && len(c.arguments) > 1 {
		r.secrets = append(r.secrets, c.arguments[1])
	}
	first := c.argument(0)
	switch o, static := receiver.object, receiver.name+"."+c.name; {
	case o != nil:
		return r.invokeOn(o, c)
	case static == "URI.create":
		r.offer(first)
		return first.through(c.at)
	case static == "String.format":
		r.fragments = append(r.fragments, c.arguments...)
		return wrap(formatValue, first, c.at)
	case c.name == "formatted":
		r.fragments = append(r.fragments, receiver)
		return wrap(formatValue, receiver, c.at)
	case static == "Arrays.asList" || static == "List.of" || static == "Collections.singletonList":
		return value{kind: listValue, at: c.at, parts: c.arguments}
	case c.name == "configure" && len(c.arguments) == 2 && first.object != nil && first.object.role == containerFactoryRole:
		// Boot's DefaultJmsListenerContainerFactoryConfigurer.
		r.set(first.object, "connectionFactory", call{arguments: c.arguments[1:], key: c.key})
		first.object.bootDefaults = len(first.object.settings)
	default:
		if receiver.kind == namedValue || receiver.kind == foreignValue && c.name == "concat" {
			r.fragments = append(r.fragments, receiver)
		}
		if l := r.local(receiver.at.Text()); l != nil && receiver.kind == listValue {
			l.value = value{}
		}
		r.unfollowed(c)
	}
	return unknownAt(c.at)
}

func (r *reader) invokeOn(o *object, c call) value {
	if made := r.derive(o, c); made != nil {
		return made.valueAt(c.at)
	}
	name, isSetter := strings.CutPrefix(c.name, "set")
	switch {
	case o.role == injectedRole || o.role >= connectionRole || o.role == wrapperRole && !isSetter:
		r.unfollowed(c)
	case o.role == factoryRole && (c.name == "setProperties" || strings.HasPrefix(c.name, "buildFrom")):
		o.open = true
	case isSetter && name != "" && len(c.arguments) == 1:
		r.set(o, strings.ToLower(name[:1])+name[1:], c)
	case o.class == policyMap && c.name == "put":
		r.putEntry(o, c)
	case o.role == factoryRole && slices.Contains([]string{"getRedeliveryPolicy", "getPrefetchPolicy", "getRedeliveryPolicyMap"}, c.name):
		r.followed = append(r.followed, c.key)
		return r.child(o, strings.ToLower(c.name[3:4])+c.name[4:], c.at)
	case o.class == policyMap || c.name == "copy":
		o.open = true
	default:
		r.unfollowed(c)
	}
	return unknownAt(c.at)
}

// derive follows a factory to its connections, their sessions and their consumers.
func (r *reader) derive(o *object, c call) *object {
	makesConnections := o.role == factoryRole || o.role == wrapperRole || o.role == injectedRole
	switch name := strings.NewReplacer("Queue", "", "Topic", "").Replace; {
	case !strings.HasPrefix(c.name, "create"):
	case makesConnections && name(c.name) == "createConnection":
		return r.newObject(connectionRole, c.key, o)
	case makesConnections && c.name == "createContext", o.role == connectionRole && name(c.name) == "createSession":
		session := r.newObject(sessionRole, c.key, o)
		if count := len(c.arguments); count%2 == 1 || count == 2 && c.arguments[0].isScalar("false") {
			session.mode = c.arguments[count-1].text.String()
		} else if c.argument(0).isScalar("true") {
			session.mode = transacted
		}
		return session
	case o.role == sessionRole && (c.name == "createQueue" || c.name == "createTopic"):
		destination := r.newObject(settingsRole, c.key, nil)
		destination.class = activeMQ + "command.ActiveMQ" + strings.TrimPrefix(c.name, "create")
		r.set(destination, "physicalName", call{arguments: []value{c.argument(0)}, key: c.key})
		return destination
	case o.role == sessionRole && slices.Contains([]string{"createConsumer", "createReceiver", "createSubscriber", "createDurableSubscriber", "createDurableConsumer"}, c.name):
		consumer := r.newObject(consumerRole, c.key, o)
		r.set(consumer, "destination", call{arguments: []value{c.argument(0)}, key: c.key})
		selector := 1
		if strings.Contains(c.name, "Durable") {
			r.set(consumer, "subscriptionDurable", call{arguments: []value{scalar("true", c.key)}, key: c.key})
			selector++
		}
		if selector < len(c.arguments) && c.arguments[selector].name != "null" {
			r.set(consumer, "messageSelector", call{arguments: c.arguments[selector:], key: c.key})
		}
		return consumer
	}
	return nil
}

func (r *reader) set(o *object, name string, c call) {
	v := c.arguments[0]
	v.share()
	r.followed = append(r.followed, c.key)
	if o.role == viewRole {
		o, name = o.parent, o.name+"."+name
	}
	if given := v.object; given != nil && given.role == viewRole {
		if given.parent == o && given.name == name {
			return
		}
		v.escape()
		v = unknownAt(v.at)
	}
	if name == "password" {
		r.secrets = append(r.secrets, v)
	}
	r.offer(v)
	s := setting{name: name, key: c.key, value: v, statement: c.statement, receiver: c.receiver}
	if o.branch != r.branch {
		v.escape()
		s = setting{name: name, key: c.key, value: unknownAt(v.at)}
	}
	o.settings = append(o.settings, s)
}

// child returns the policy that a factory's getter gives.
func (r *reader) child(factory *object, name string, at source.Span) value {
	for _, s := range slices.Backward(factory.settings) {
		if s.name == name && s.value.object != nil {
			return s.value.object.valueAt(at)
		}
		if s.name == "brokerURL" {
			break
		}
	}
	if name == "redeliveryPolicyMap" {
		factory.open = true
		return unknownAt(at)
	}
	view := r.newObject(viewRole, at, factory)
	view.name = name
	return view.valueAt(at)
}

// putEntry follows RedeliveryPolicyMap.put(destination, policy).
func (r *reader) putEntry(entries *object, c call) {
	policy := c.argument(1)
	if o := policy.object; o == nil || o.class != model.ClassRedeliveryPolicy || entries.branch != r.branch {
		policy.escape()
		policy = unknownAt(policy.at)
	} else if _, twice := o.last("destination"); twice {
		policy = unknownAt(policy.at)
	} else {
		o.settings = append(o.settings, setting{name: "destination", key: c.key, value: c.arguments[0]})
	}
	const name = "redeliveryPolicyEntries"
	earlier, _ := entries.last(name)
	entries.settings = slices.DeleteFunc(entries.settings, func(s setting) bool { return s.name == name })
	entries.settings = append(entries.settings, setting{name: name, key: c.key, value: value{kind: listValue, at: c.at, parts: append(earlier.value.parts, policy)}})
}
