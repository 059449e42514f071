from docs import catalogue


def test_the_page_is_current(library):
    assert catalogue.PAGE.read_text(encoding="utf-8") == catalogue.page(library), "run `python docs/catalogue.py`"


def test_features_are_found_in_what_a_spec_means_not_in_its_words(tmp_path):
    path = tmp_path / "pick.yaml"
    path.write_text(
        "op: Pick   # list: true\n"
        "summary: Not optional, and no reduce(x).\n"
        "socs: [ascend910b]\n"
        "inputs: {x: {dtype: float32}, n: {dtype: int64, numel: 1}}\n"
        "checks: [{require: 'x.rank > 0', message: 'nothing to stack(x)'}]\n"
        "outputs: {y: {dtype: x, shape: 'replace(x, 0, n.value[0])'}}\n"
    )
    item = catalogue.read_item(catalogue.Library([path]), path)
    assert [name for name, shows in catalogue.FEATURES.items() if shows(item)] == [
        "An input whose contents the host reads (`.value`)",
        "A check with its own message",
        "Guards only, for a hand-written tiling",
    ]
    assert item.builtins == {"replace"}
