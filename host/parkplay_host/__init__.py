"""The head unit. Its public surface is the `parkplay` command, the phone protocol and `rig.phone`."""
