"""Student code in another process, contained and measured."""
