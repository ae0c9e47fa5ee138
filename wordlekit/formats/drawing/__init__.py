"""What the booklet and the diagrams share: letters, colours, fonts and the places of boxes."""
