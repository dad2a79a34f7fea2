"""An X11 screen under Xvfb, worked with xdotool."""

import os
import subprocess
from contextlib import contextmanager

import pygame
from PIL import ImageGrab


class Desktop:
    def __init__(self, name):
        self.name = name
        self.env = {"DISPLAY": name, "SDL_VIDEODRIVER": "x11", "SDL_VIDEO_WINDOW_POS": "0,0"}

    def picture(self):
        image = ImageGrab.grab(xdisplay=self.name)
        return pygame.image.frombytes(image.tobytes(), image.size, "RGB")

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=os.environ | self.env, text=True, timeout=20)

    def do_to_window(self, action, *words):
        window = self.do("mousemove", 5, 5, "getmouselocation").rpartition("window:")[2].strip()
        self.do(action, window, *words)


@contextmanager
def virtual_desktop(size):
    screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield Desktop(f":{server.stdout.readline().strip()}")
        finally:
            server.terminate()
