"""The first screen, and the dialogs and pages that open from it."""
