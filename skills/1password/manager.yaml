title: 1Password
extension_ids:
  - aeblfdkhhhdcdjpifhhbdiojplfjncoa
  # Other release channels, and Edge.
  - khgocmkkpikpnmmkgmdnfckapcdkgfaf
  - gejiddohjgogedgjnonbofjigllpkmbf
  - dppgmdbiimibapkepcbdbmkaabgiofem
popup: popup/index.html
menu_selectors: [com-1password-button, com-1password-menu]
menu_frames: [inline/menu/menu.html]
