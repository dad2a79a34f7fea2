# The link of a SocketCAN adapter, which only root can make listen-only. systemd-networkd does it.
# shellcheck shell=bash disable=SC2154 # install.sh sets the flags' variables

CAN_LINK=/etc/systemd/network/80-can.network
USUAL_DATA_BITRATE=2000000

# CAN FD can't be on for everyone: the kernel refuses it for a classic adapter, whose link then stays down.
choose_can() {
  if [ -z "$data_bitrate" ] && vehicle_needs_can_fd && ! grep -qs '^ *DataBitRate *=' "$CAN_LINK"; then
    data_bitrate=$USUAL_DATA_BITRATE
  fi
}

# Whether it is built in, and its DBC file has a message of more than eight bytes.
vehicle_needs_can_fd() {
  grep -Eqs '^BO_ .*: [1-6][0-9] ' "$HERE/../assets/vehicles/${vehicle,,}.dbc"
}

plan_can() {
  will "Have systemd-networkd bring up a CAN adapter (can0) listen-only${bitrate:+, at $bitrate bit/s}."
  case $data_bitrate in
    "") ;;
    off) will "Turn CAN FD off for that adapter, from the machine's next start." ;;
    *) will "Turn CAN FD on for that adapter, with data at $data_bitrate bit/s. One without CAN FD won't come up." ;;
  esac
}

write_can_link() {
  [ -e "$CAN_LINK" ] || install -D -m 644 "$HERE/80-can.network" "$CAN_LINK"
  [ -z "$bitrate" ] || sed -i "s/^ *BitRate *=.*/BitRate=$bitrate/" "$CAN_LINK"
  [ -z "$data_bitrate" ] || sed -i -E '/^ *(FDMode|DataBitRate) *=/d' "$CAN_LINK"
  if [[ $data_bitrate == [1-9]* ]]; then
    sed -i "s/^ *\[CAN\].*/&\nFDMode=yes\nDataBitRate=$data_bitrate/" "$CAN_LINK"
  fi
}

install_can() {
  write_can_link
  if ! systemctl --quiet is-enabled systemd-networkd.service; then
    touch "$UNDO/networkd"
    systemctl --quiet enable systemd-networkd.service
  fi
  # Enabling networkd enables this too. With no network to wait for, it holds up the boot and then fails.
  networkd_has_other_work || systemctl --quiet disable systemd-networkd-wait-online.service
  systemctl start systemd-networkd.service
  networkctl reload
}

networkd_has_other_work() {
  [ "$(find /etc/systemd/network /run/systemd/network -name '*.network' ! -path "$CAN_LINK" 2>/dev/null)" ]
}

remove_can() {
  rm -f "$CAN_LINK"
  if [ -e "$UNDO/networkd" ] && ! networkd_has_other_work; then
    systemctl --quiet disable systemd-networkd.service
  fi
}
