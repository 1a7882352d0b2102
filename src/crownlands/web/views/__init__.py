"""What templates are given to draw, and the rendering of them."""
