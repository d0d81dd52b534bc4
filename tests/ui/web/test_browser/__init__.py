"""The page in a real Chromium. These files are a package so that they can share one."""
