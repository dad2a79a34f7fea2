"""The file formats that CAN tools record in."""
