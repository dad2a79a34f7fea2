"""Drawing the table for a browser.

Each browser gets a process of its own, which is told only the public view. Drawing a large screen takes long
enough to hold up the phones and the car's signal, if it shared an interpreter with them.
"""
