package settings

import "testing"

func TestBootLoadsFilesByTheirNames(t *testing.T) {
	for name, profile := range map[string]string{
		"application.properties": "", "conf/bootstrap.yaml": "", "application-dev.yml": "dev",
		"application-eu-west.v2.properties": "eu-west.v2", "old-app/application--.yml": "-",
	} {
		if found, loaded := bootName(name); !loaded || found != profile {
			t.Errorf("%s: loaded is %t, for profile %q", name, loaded, found)
		}
	}
	for _, name := range []string{
		"application", "application-.yml", "application.dev.yml", "applications.yml", "my-application.yml",
		"Application.yml", "application.yml.bak", "application-dev.xml", "application/db.yml",
	} {
		if profile, loaded := bootName(name); loaded || profile != "" {
			t.Errorf("%s: loaded is %t, for profile %q", name, loaded, profile)
		}
	}
}
