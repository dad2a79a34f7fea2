"""The virtual machine's disks: a blank Debian, and the project.

The machine has no network card, so the blank system carries its own mirror of the Debian packages and the
wheels that the installer will ask for. None of them is installed.
"""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

PROJECT = Path(__file__).parents[2]
CACHE = PROJECT / "build" / "vm"

RELEASES = {"12": ("bookworm", "3.11"), "13": ("trixie", "3.13")}  # with each one's Python
BLANK = "linux-image-amd64 systemd-sysv udev kmod dbus login sudo procps e2fsprogs"
# Installed only after the installer has run, so that they can't make up for a package that it forgot.
TOOLS = "can-utils curl iw udhcpc"
BUMBLE = "bumble==0.0.236"  # a Bluetooth stack, for the pretend dongles and their radio

FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults 0 1\n",
    "etc/hostname": "car\n",
    "etc/hosts": "127.0.0.1 localhost car\n",
    "etc/resolv.conf": "",
    "etc/apt/sources.list": "deb [trusted=yes] file:/srv/debs ./\n",
    "etc/pip.conf": "[global]\nno-index = true\nfind-links = /srv/wheels\n",
    "etc/modules-load.d/radios.conf": "mac80211_hwsim\n",
    "etc/modprobe.d/radios.conf": "options mac80211_hwsim radios=2\n",
    "etc/systemd/system/test-shell.service": """\
[Unit]
Description=A root shell for the checks, on a port that only QEMU can reach
# The port may take a while to appear.
StartLimitIntervalSec=0
[Service]
ExecStart=/bin/sh -c 'exec 0<>/dev/virtio-ports/shell 1>&0; echo ready; exec bash'
Restart=always
KillMode=process
[Install]
WantedBy=multi-user.target
""",
}


def blank_system(release):
    """A folder with `disk`, `vmlinuz` and `initrd.img`. It is built again only when its recipe changes."""
    lists = sorted((PROJECT / "install" / "packages").iterdir())
    recipe = [Path(__file__), PROJECT / "requirements" / "run.txt", *lists]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in recipe)).hexdigest()[:12]
    folder = CACHE / f"debian-{release}-{digest}"
    if not folder.exists():
        for outdated in CACHE.glob(f"debian-{release}-*"):
            shutil.rmtree(outdated)
        draft = CACHE / f"debian-{release}-draft"
        draft.mkdir(parents=True)
        wanted = [line for path in lists for line in path.read_text().splitlines() if line[:1] != "#"]
        _build(draft, *RELEASES[release], " ".join([*wanted, TOOLS]))
        draft.rename(folder)
    return folder


def project_disk(path):
    """What a clone would hold, with uncommitted changes, as a tar archive."""
    listed = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    with tarfile.open(path, "w") as archive:
        for name in subprocess.check_output(listed, cwd=PROJECT, text=True).splitlines():
            if (PROJECT / name).exists():
                archive.add(PROJECT / name, name)
    return path


def _build(folder, suite, python, mirrored):
    root = folder / "root"
    mirror = (
        f'APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" apt-get install -qq --download-only {mirrored}'
        ' && mkdir "$1/srv/debs" && mv "$1"/var/cache/apt/archives/*.deb "$1/srv/debs"'
    )
    _run("mmdebstrap", "--variant=minbase", f"--include={BLANK}", f"--customize-hook={mirror}", suite, root)
    for package in (
        root / "srv/debs"
    ).iterdir():  # an emulated processor would take minutes to decompress them
        _run("dpkg-deb", "--raw-extract", package, folder / "package")
        _run(
            "dpkg-deb",
            "--nocheck",
            "-Znone",
            "--build",
            folder / "package",
            package,
            stdout=subprocess.DEVNULL,
        )
        shutil.rmtree(folder / "package")
    with (root / "srv/debs/Packages").open("w") as index:
        _run("dpkg-scanpackages", ".", cwd=root / "srv/debs", stdout=index)
    platforms = [f"--platform=manylinux_2_{minor}_x86_64" for minor in range(17, 37)]
    for_guest = ["--quiet", "--only-binary=:all:", f"--python-version={python}"]
    for_guest += ["--platform=manylinux2014_x86_64", *platforms]
    _run(
        *(sys.executable, "-m", "pip", "download", *for_guest, "--no-deps"),
        *("--requirement", PROJECT / "requirements" / "run.txt", "--dest", root / "srv/wheels"),
    )
    _run(sys.executable, "-m", "pip", "install", *for_guest, "--target", root / "srv/bumble", BUMBLE)
    for name, text in FILES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    _run("chroot", root, "systemctl", "enable", "test-shell.service")
    _run("chroot", root, "useradd", "--create-home", "--groups", "sudo", "owner")
    for name in ("vmlinuz", "initrd.img"):
        shutil.copy(root / name, folder)
    _run("mke2fs", "-q", "-t", "ext4", "-d", root, folder / "disk", "6G")
    shutil.rmtree(root)


def _run(*command, **options):
    subprocess.run(command, check=True, **options)
