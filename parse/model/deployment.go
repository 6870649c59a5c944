package model

import (
	"slices"
	"strings"

	"github.com/mqlint/mqlint/parse/list"
	"github.com/mqlint/mqlint/parse/source"
)

// Variant tells the models of a project apart. It stays the same when files are edited.
type Variant struct {
	// Profile is empty when no profile is active.
	Profile string
	// When names the undecided branch of a template that is taken, if one is.
	When string
	// Deployment is n where each module runs under its nth deployment, counted from 0.
	// One that has fewer runs under its first.
	Deployment int
	// Undeployed is set where the modules that have deployments run without any.
	Undeployed bool
}

// Deployment is one way of running a module, such as a compose service.
type Deployment struct {
	Name   string
	At     source.Span
	Module *Module
	// Replicas is how many run at once, and 0 when that is not known.
	Replicas   int
	ReplicasAt source.Span
	// Profiles are those that it makes active.
	Profiles []string
	// When is the branch of a template that gives it, if it takes one.
	When string
	// Open is set when it may set more than was read.
	Open bool
}

// Replicas returns how many copies of a module run at once, and where that is written.
// The count is 0 when it is not known.
func (m *Model) Replicas(module *Module) (count int, at source.Span) {
	if d := m.Deployments[module]; d != nil {
		return d.Replicas, d.ReplicasAt.Or(d.At)
	}
	return 0, source.Span{}
}

// ServiceName returns a module's spring.application.name, else its artifactId, else
// the name of its folder.
func (m *Model) ServiceName(module *Module) string {
	if module == nil || m.NameOf == nil {
		return ""
	}
	return m.NameOf(module)
}

// Circumstances says when something holds. It is empty for what always does.
type Circumstances struct {
	// It holds under each of these profiles, deployments and branches of a template.
	Profiles, Deployments, When []string
	// Undeployed is set when it holds under none of the application's deployments.
	Undeployed bool
}

// Always reports whether there is nothing to name.
func (c Circumstances) Always() bool {
	return len(c.Profiles)+len(c.Deployments)+len(c.When) == 0 && !c.Undeployed
}

// CircumstancesOf names what sets some models apart, for something that they say about a
// place. The related places count when no deployment bears on that one.
func (p *Project) CircumstancesOf(models []*Model, at source.Span, related ...source.Span) Circumstances {
	bearing := p.DeploymentsAt(at)
	for i := 0; i < len(related) && len(bearing) == 0; i++ {
		bearing = p.DeploymentsAt(related[i])
	}
	everywhere := len(models) >= p.ModelsWith(at.File)
	plain := list.Filter(models, func(m *Model) bool { return m.When == "" })
	c := circumstancesOf(plain, bearing, everywhere)
	if len(plain) == len(models) || len(plain) > 0 && !c.Undeployed {
		return c
	}
	branches := list.Filter(models, func(m *Model) bool { return m.When != "" })
	c = circumstancesOf(branches, bearing, false)
	c.Profiles = nil
	for _, m := range branches {
		c.When = withName(c.When, m.When)
	}
	return c
}

func circumstancesOf(models []*Model, bearing []*Deployment, everywhere bool) (c Circumstances) {
	having := map[*Deployment]bool{}
	undeployed, superseded := 0, false
	for _, m := range models {
		deployed := false
		for _, d := range bearing {
			if m.Deployments[d.Module] == d {
				deployed, having[d], c.Deployments = true, true, withName(c.Deployments, d.Name)
			}
		}
		if m.Undeployed {
			undeployed++
		}
		if !deployed {
			c.Profiles = withName(c.Profiles, m.Profile)
			superseded = superseded || slices.ContainsFunc(bearing, func(d *Deployment) bool { return m.Undeployed || slices.Contains(d.Profiles, m.Profile) })
		}
	}
	c.Undeployed = len(having) == 0 && (superseded || undeployed == len(models))
	inAll := !slices.ContainsFunc(bearing, func(d *Deployment) bool { return !having[d] && d.When == "" })
	if inAll && (undeployed > 0 || everywhere && len(c.Profiles) > 0) {
		c.Deployments = nil
	}
	if everywhere || undeployed > 0 || slices.Contains(c.Profiles, "") {
		c.Profiles = nil
	}
	return c
}

func withName(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// IsService is false for an object of a test, or of a loose file, whose folder may hold any number of programs.
func (m *Model) IsService(o *Object) bool {
	isBoots := len(m.ApplicationsIn(o.Module)) > 0
	return o.At.Valid() && !m.IsTest(o.At.File) && (isBoots || strings.Contains(o.At.File.Path, "src/main/") || len(m.Facts(o.Module).Dependencies) > 0)
}
