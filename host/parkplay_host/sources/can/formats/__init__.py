"""The file formats that CAN tools record in, one to a module."""
