"""What runs in a browser: the kit, the page, the pool's browser, and what makes the page a site."""

from pathlib import Path

FOLDER = Path(__file__).parent
