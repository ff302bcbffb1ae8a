"""Judge: from what student code did to one outcome per case. Marks come later."""
