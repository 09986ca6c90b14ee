"""Cases: a change, a text and the verdict that it should get. The rule catalogue's examples are cases too."""
