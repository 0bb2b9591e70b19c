package managers

import (
	"encoding/pem"
	"os"
	"path/filepath"
)

// startBitwarden signs bw in. The session that this prints is dropped, which leaves it locked.
func startBitwarden(s *Setup, items []Item) error {
	if err := s.find(filepath.Join(checkout(), ".tools", "bw", "node_modules", ".bin", "bw")); err != nil {
		return err
	}
	server, err := serveBitwarden(items)
	if err != nil {
		return err
	}
	s.stop = server.Close
	authority := filepath.Join(s.dir, "server.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		return err
	}
	s.Env = []string{
		"BITWARDENCLI_APPDATA_DIR=" + s.dir, "NODE_EXTRA_CA_CERTS=" + authority,
		// bw sends even loopback requests through a proxy.
		"http_proxy=", "https_proxy=",
	}
	// This is what `bw config server` writes. Writing it here saves a run, and no run ever has the default server.
	if err := writeJSON(filepath.Join(s.dir, "data.json"), object{
		"stateVersion": 85, "global_environment_environment": object{"region": "Self-hosted", "urls": object{"base": server.URL}},
	}); err != nil {
		return err
	}
	master := filepath.Join(s.dir, "master")
	defer os.Remove(master)
	if err := os.WriteFile(master, []byte(Master), 0o600); err != nil {
		return err
	}
	return s.run("", s.Program, "login", bitwardenEmail, "--passwordfile", master, "--nointeraction")
}
