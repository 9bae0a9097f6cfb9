"""The routes. Each reads its request, calls the library and says how to cache the answer."""
