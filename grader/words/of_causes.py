"""What explains a loss. Each sentence must be true wherever its id is used, so none of them guesses."""

ENGLISH = {
    # What the experiments showed.
    "traced-to": "{shown_by:Name} only shows the problem. What the object holds traces it to {method:name}.",
    "helpers-shared": "{method:Name} loses marks too, and both call {helpers}. A mistake there would show in both.",
    # The classic slips.
    "slip-static": "{name} is static. There is only one {name}, which every object of the class shares and changes.",
    "slip-class-variable": "{name} belongs to the class, not to self. Every object shares it and changes it.",
    "slip-outlives-call": "{name} is made once for the whole program, so it keeps what the last call left in it.",
    "slip-list-as-default": "A list given as a default is made only once, and every call then shares it.",
    "slip-parameter-set": "'{code}' sets the parameter, and leaves the field alone. The field is {this}.{name}.",
    "slip-set-to-itself": "'{code}' changes nothing: both sides are the same variable.",
    "slip-increment-lost": "'{code}' changes nothing: the old value is put back afterwards.",
    "slip-local-hides-field": (
        "With a type in front, this line makes a new local variable, {name}. "
        "It hides the field {name}, which is not set."
    ),
    "slip-arrays-compared": (
        "On arrays, {operator} asks whether they are the very same array. It does not look inside them."
    ),
    "slip-rows-compared": "Arrays.equals looks only one level down. It asks whether the rows are the very same arrays.",
    "slip-objects-compared": (
        "Here, {operator} asks whether these are the very same object, not whether they hold the same."
    ),
    "slip-boxed": (
        "{type} is an object, so {operator} asks whether these are the very same object. "
        "Two that hold the same number need not be, once it is over 127."
    ),
    "slip-outer-copy": "{how} copies only the outer level. The rows inside are not copied, so both objects share them.",
    "slip-array-shared": "This copies only a reference to {code}. Both objects then use the very same cells.",
    "slip-repeated-row": "Multiplying a list repeats a reference, so every row here is the very same list.",
    "slip-not-called": "{name} is a method. Without (), Java looks for a variable of that name.",
    "slip-not-called-python": (
        "Without (), {name} is not called. This is the method itself, which always counts as true."
    ),
    "slip-no-self-parameter": (
        "{name} has no parameter self. Python passes the object to every method as its first argument."
    ),
    "slip-no-self": "Without self. in front, {name} is a plain variable, and not the one that the object holds.",
    "slip-prints": "{name} prints its result. Printing gives nothing to the caller, which gets only what is returned.",
    "slip-stray-semicolon": "The ; ends the {keyword}, so the block below it is no part of it.",
    "slip-assigns-in-test": "'{code}' assigns a value. It does not compare.",
    # What the runtime or the compiler said, in a beginner's words.
    "advice-index": (
        "The code asked for position {index} of something whose length is {length}. Positions go from 0 to the length"
        " less one."
    ),
    "advice-nothing-next": (
        "The code asked for a next element, and there was none. When it is graded, the keyboard gives none."
    ),
    "advice-empty": "The code tried to take an element from something that was empty.",
    "advice-no-position": (
        "The code asked for a position that does not exist. Positions go from 0 to the length less one."
    ),
    "advice-negative-size": "The code tried to make an array with a negative length.",
    "advice-field-unset": "That field holds null here: it refers to no object, so there is nothing in it to use.",
    "advice-null": "The code used a value that is null: it refers to no object, so there is nothing in it to use.",
    "advice-none": "The code used a value that is None: it stands for nothing, so there is nothing in it to use.",
    "advice-cast": "The code treated an object as a {wanted}, and it is of another type.",
    "advice-not-a-number": "The code tried to turn text into a number, and the text is not one.",
    "advice-zero": "The code divided by zero, or took a remainder by zero.",
    "advice-recursion": "Calls went too deep: a method keeps calling itself, directly or through another.",
    "advice-keyboard": "The code tried to read input, and nothing is typed when it is graded.",
    "advice-changed-in-loop": "A list was changed while a loop was going through it.",
    "advice-no-attribute": "An object of the type {owner} has nothing named {name} at this point.",
    "advice-no-variable": "No variable named {name} has a value at this point.",
    "advice-no-module": (
        "Python found no module named {name}. Only the files of this folder and the standard library can be imported."
    ),
    "advice-too-many-arguments": (
        "The call passes more arguments than the def has parameters. For a method, the object counts as the first."
    ),
    "advice-too-few-arguments": "The call passes fewer arguments than the def has parameters.",
    "advice-not-callable": "The code put () after something that is not a function.",
    "advice-not-a-list": "The code used a value of the type {type} as if it were a list.",
    "advice-float-index": (
        "A position or a count must be a whole number, and this is a float. In Python, / always gives a float."
    ),
    "advice-mixed-types": "The operator cannot combine values of these two types.",
    "advice-not-text": "This method must return a string, and it returned something else.",
    "advice-expected": "The compiler needed {symbol} on this line, or just before it.",
    "advice-unknown-name": (
        "The compiler knows nothing named {name} here. It is not declared, not imported, or spelt in another way."
    ),
    "advice-no-return": "There is a way through this method that reaches its end without a return.",
    "advice-wrong-type": "A value of the type {given} stands where {wanted} is needed.",
    "advice-unbalanced": "Something that is opened is never closed, or is closed once too often.",
    "advice-lost-its-way": "The code cannot be read from here on. The mistake is on this line, or somewhere above it.",
    "advice-unset": "There is a way to reach this line before {name} has been given a value.",
    "advice-needs-object": "{name} belongs to an object, and this code is static, so it has no object to take it from.",
    "advice-overrides-nothing": (
        "@Override promises that an inherited method has this name and these parameter types, and none does."
    ),
    "advice-lacks-method": "The class promises to implement an interface, and lacks its method {name}.",
    "advice-declared-twice": "That name is already declared here.",
    "advice-unreachable": "This line can never run, since the code before it never goes on to it.",
    "advice-other-arguments": "The arguments of this call do not match the parameters that are declared.",
    "advice-private": "That member is private, so only its own class may use it.",
    "advice-indentation": "The indentation of this line does not fit the lines around it.",
}
