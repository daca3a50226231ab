import networkx as nx
import pytest
from hypothesis import given

import treeviz
from tests.formats.shapes import named_trees, shape
from treeviz.formats import read_text
from treeviz.formats.bracket import parse, write
from treeviz.formats.graphs import graphml
from treeviz.tree.errors import TreevizError


def drawn(name: str, label: str, x: int, y: int, form: str = "rectangle") -> str:
    return f"""<node id="{name}"><data key="d0"><y:ShapeNode>
      <y:Geometry x="{x}" y="{y}" width="30" height="30"/><y:Shape type="{form}"/>
      <y:NodeLabel>{label}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node>"""


@given(named_trees())
def test_there_and_back(root):
    assert shape(read_text(graphml.dump(treeviz.Document(root))).source) == shape(root)


def test_names_that_look_like_escapes():
    root = parse(r'"_x0041_ _x0041\u0007\r\n ]]>"[1]')
    assert read_text(graphml.dump(treeviz.Document(root))).source.label == root.label


def test_through_networkx():
    document = treeviz.read("A min[b: B[p=1/3, inf], a: chance[0.1: 2, 0.9: 9]]")
    graph = nx.parse_graphml(graphml.dump(document))
    assert shape(read_text("\n".join(nx.generate_graphml(graph))).source) == shape(document.source)


def test_a_default_value_from_networkx():
    graph = nx.DiGraph([("A", "q"), ("A", "p")], node_default={"value": 1.5})
    graph.nodes["p"]["value"] = 0.1
    assert write(read_text("\n".join(nx.generate_graphml(graph))).source) == "A[q=1.5, p=0.1]"


def test_yed_is_read_as_it_is_drawn():
    text = f"""<graphml xmlns:y="y"><key id="d0" for="node" yfiles.type="nodegraphics"/><graph>
      {drawn("n0", "A", 50, 0, "triangle2")}
      <node id="n1"><graph>{drawn("n1::n0", "3", 90, 60)}{drawn("n1::n1", "5", 10, 60)}</graph></node>
      <edge source="n0" target="n1::n0"><data key="d1"><y:EdgeLabel>right</y:EdgeLabel></data></edge>
      <edge source="n0" target="n1::n1"/></graph></graphml>"""
    assert write(read_text(text).source) == "A min[5, right: 3]"


def test_a_game_is_expanded_and_keeps_its_sharing():
    text = graphml.dump(treeviz.read(game="tictactoe"))
    assert (text.count("<node "), read_text(text).source.size) == (5_478, 549_946)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE g [<!ENTITY a "x"><!ENTITY b "&a;&a;">]><graphml>&b;</graphml>', "limit"),
        ('<!DOCTYPE g [<!ENTITY a SYSTEM "other.xml">]><graphml>&a;</graphml>', "limit"),
        ('<!DOCTYPE g SYSTEM "other.dtd"><graphml>&a;</graphml>', "limit"),
        ('\n<?xml version="1.0"?>\n<graphml><graph>', "line 3: .*ends too early"),
        ("<svg/>", "SVG picture"),
        ("<graphml/>", "empty"),
        ('<graphml><graph><node id="a"/>\n<node id="a"/></graph></graphml>', "line 2: two nodes"),
        ('<graphml><graph><node id="a"/><edge source="a" target="3"/></graph></graphml>', "no node has"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(TreevizError, match=message):
        read_text(text)
