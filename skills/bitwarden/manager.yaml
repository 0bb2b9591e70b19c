title: Bitwarden
extension_ids:
  - nngceckbapebfimnlniiiahkandclblb
  - jbkfoedolllekgbhcbcoahefnbanhhlh # Edge
popup: popup/index.html
menu_frames: [overlay/menu.html]
