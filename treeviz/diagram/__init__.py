"""From a step of the search to a picture, free of Qt and Graphviz: fold, lay out, decorate."""
