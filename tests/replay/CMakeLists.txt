qek_tests(replay qek::replay)
