from notation.memo import memo


def test_it_remembers_results_but_only_so_many():
    asked = []

    @memo(4)
    def double(number):
        asked.append(number)
        return 2 * number

    assert [double(n) for n in (1, 2, 1, 3, 2)] == [2, 4, 2, 6, 4]
    assert asked == [1, 2, 3]
    assert [double(n) for n in range(100)] == [*range(0, 200, 2)]
    assert double.cache_info().currsize <= 4
