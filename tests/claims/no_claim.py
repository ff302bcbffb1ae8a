"""The sentences that say nothing of a team's work, and so have no check. Think twice before adding one."""

LABELS = """
    hint as-typed as-read own-cases knock-on part and or the-constructor the-copy-constructor the-constructor-named
    the-program the-class loading fields-before fields-after fields-at-the-end read-by-the-staff
    a-negative-number a-positive-number an-object in-any-order
""".split()

RULES = "spacing-counts should-print-nothing should-throw remark-should-throw marked-by-hand".split()
"""What the handout or the case asks for."""

ADVICE = ["card-goes-on"]

NEVER_ON_A_CARD = """
    name-not-judged nothing-forced-here fails-through not-charged-stand-ins not-charged-same-mistake
    throws-in-the-same-helper not-charged-progress not-charged-size not-charged-default not-charged-crash
    not-charged-count original-accepted original-returned original-names faked-work queue-lacks-interface
""".split()
"""They are said of a case that passed, or to the staff, or only in old records. On a card, one fails the test."""

CLAIM_NOTHING = {*LABELS, *RULES, *ADVICE}
