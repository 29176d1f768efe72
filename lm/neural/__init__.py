"""The optional neural reranker: BERT, which says how much likelier a text is with some of its characters changed.

`installation` turns a `checkpoint` into an ONNX `graph` in the user's cache folder. `reranker` asks the questions,
and `network` runs them. Nothing here is imported unless the reranker is used.
"""
