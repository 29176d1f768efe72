"""The errors that bad input raises. They live in the lowest layer so that every layer can use them."""


class ShunshouError(Exception):
    """Bad input. The message is one line that names the cause."""


class ReadingError(ShunshouError):
    """Keys or Zhuyin that spell no syllable."""


class ModelError(ShunshouError):
    """A model folder that is missing, damaged or of another format."""


class ProfileError(ShunshouError):
    """A file that is no profile of ours, or that a newer release wrote."""


class FileError(ShunshouError):
    """A user's file that cannot be read or written."""


class OptionError(ShunshouError):
    """An unknown option, or a value that it does not take."""
