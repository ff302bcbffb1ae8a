"""In a plain exercise, one bug is one finding, and a method is named alone only where the calls show it."""

import pytest
from plain import made

SHOP = """
class Product:
    def __init__(self, name: str, price: int):
        self._name = name
        self.set_price(price)

    def set_price(self, price: int) -> None:
        self._price = price

    def price(self) -> int:
        return self._price

    def __eq__(self, other):
        return isinstance(other, Product) and (self._name, self._price) == (other._name, other._price)

    def __str__(self):
        return f"{self._name}: {self._price // 100}.{self._price % 100:02d}"


class Till:
    def __init__(self):
        self._total = 0
        self._sales = []

    def sell(self, cents: int) -> None:
        self._total += cents
        self._sales.append(cents)

    def sell_all(self, amounts: list[int]) -> None:
        for cents in amounts:
            self.sell(cents)

    def total(self) -> int:
        return self._total

    def sales(self) -> list[int]:
        return list(self._sales)
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return made(tmp_path_factory.mktemp("shop"), {"shop.py": SHOP})


@pytest.mark.parametrize(
    ("swap", "cause"),
    [
        (("self._name = name", "pass"), "Product.constructor"),
        (("self._name = name", "self._name = ''"), "Product.constructor"),
        (("self.set_price(price)", "self._price = 0"), "Product.constructor"),
        (("self._price = price", "self._price = 0"), "set_price|Product.constructor"),
        (("self._sales.append(cents)", "pass"), "sales|sell|sell_all"),
        (("self.sell(cents)", "self.sell(cents)\n        amounts.clear()"), "sell_all"),
    ],
)
def test_one_bug_is_one_finding(shop, swap, cause):
    assert list(shop.costs(shop.changed(swap))) == [cause]


def test_two_bugs_that_show_on_a_new_object_stay_two(shop):
    always_equal = ("(self._name, self._price) == (other._name, other._price)", "True")
    costs = shop.costs(shop.changed((":02d", ""), always_equal))
    assert sorted(cause.split("|")[0] for cause in costs) == ["equals", "toString"]
