package spring

import (
	"strings"

	"github.com/mqlint/mqlint/parse/model"
	"github.com/mqlint/mqlint/parse/source"
	"github.com/mqlint/mqlint/parse/xmldoc"
)

// CompleteListeners gives the containers that the document's <jms:…> elements
// stand for their editor, and the settings that decide how they subscribe.
func (d *Document) CompleteListeners(containers map[source.Span]*model.Object) {
	for _, e := range d.definitions {
		o := containers[e.At]
		if o == nil || !isListener(e) {
			continue
		}
		holder := e
		if e.Name == "listener" {
			holder = e.Parent
		}
		o.Editor = listenerEditor{holder}
		for _, a := range holder.Attrs {
			switch {
			case a.Name == "container-class":
				o.Open = true
			case a.Name == "destination-resolver", a.Name == "task-executor":
				setProperty(o, model.Property{Name: camelCase(a.Name), At: a.At, Objects: []*model.Object{{Open: true}}})
			case a.Name == "destination-type" && strings.HasPrefix(a.Value.String(), "shared"):
				var shared source.Builder
				shared.Escaped("true", a.Value.Span(), nil)
				setProperty(o, model.Property{Name: "subscriptionShared", At: a.At, Value: model.Written(a.NameAt, shared.Text())})
			}
		}
	}
}

// listenerEditor writes a container's settings as the attributes of
// <jms:listener-container> or of Spring Integration's adapter.
type listenerEditor struct {
	holder *xmldoc.Element
}

func (ed listenerEditor) SharedAt() source.Span { return ed.holder.NameAt }

func (ed listenerEditor) Add(settings []model.Assignment) source.Change {
	var change source.Change
	var added []xmldoc.NodeAttr
	for _, s := range settings {
		var attr xmldoc.NodeAttr
		switch {
		case s.Name == "sessionTransacted" && s.Value == "true":
			attr = xmldoc.NodeAttr{Name: "acknowledge", Value: "transacted"}
		case s.Name == "cacheLevelName" && !isAdapter(ed.holder):
			attr = xmldoc.NodeAttr{Name: "cache", Value: strings.ToLower(strings.TrimPrefix(s.Value, "CACHE_"))}
		default:
			return source.Refuse("<" + ed.holder.Name + "> has no attribute for " + s.Name)
		}
		switch written := ed.holder.Attr(attr.Name); {
		case written == nil:
			added = append(added, attr)
		case strings.Contains(written.Value.String(), "{"):
			return source.Refuse(attr.Name + " comes from a placeholder")
		default:
			change = change.And(written.Value.Replace(attr.Value))
		}
	}
	return change.And(ed.holder.AddAttrs(added...))
}

func (ed listenerEditor) Append(list model.Property, _ []model.Draft) source.Change {
	return ed.Remove(list)
}

func (ed listenerEditor) Remove(p model.Property) source.Change {
	return source.Refuse(p.Name + " cannot be changed on <" + ed.holder.Name + ">")
}
