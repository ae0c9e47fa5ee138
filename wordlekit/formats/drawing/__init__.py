"""What the booklet and the diagrams share: letters, fonts, the pen, and which answers to keep."""
