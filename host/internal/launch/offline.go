package launch

// OfflineFlags keep a headless browser off the network. The resolver rules
// send its requests to loopback servers, whose certificates it accepts.
func OfflineFlags(resolverRules string) []string {
	return []string{
		"--host-resolver-rules=" + resolverRules, "--ignore-certificate-errors", "--no-proxy-server", "--disable-quic",
		"--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--password-store=basic", "--use-mock-keychain",
		// Nobody sees this browser's toolbar, and its background tabs need not save power.
		"--disable-features=HttpsUpgrades,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI",
		"--disable-gpu", "--force-prefers-reduced-motion",
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding",
	}
}
