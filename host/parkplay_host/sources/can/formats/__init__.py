"""The file formats that CAN tools record in.

Line endings, a BOM, blank lines, comments and remote frames change nothing. A signal's `channel` is a bus as
the file writes it: "can1" or "1" in candump, from "0" in the CSV formats, and from "1" in the others.
"""
