# The link of a SocketCAN adapter, which only root can make listen-only. systemd-networkd does it.
# shellcheck shell=bash disable=SC2154 # install.sh sets the flags' variables

CAN_LINK=/etc/systemd/network/80-can.network

plan_can() {
  will "Have systemd-networkd bring up a CAN adapter (can0) listen-only${bitrate:+, at $bitrate bit/s}."
}

install_can() {
  [ -e "$CAN_LINK" ] || install -D -m 644 "$HERE/80-can.network" "$CAN_LINK"
  # Earlier copies have RestartSec, with which the kernel refuses to bring a candleLight adapter up.
  sed -i -e '/^ *RestartSec *=/d' ${bitrate:+-e "s/^ *BitRate *=.*/BitRate=$bitrate/"} "$CAN_LINK"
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
