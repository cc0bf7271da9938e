qek_tests(rooms qek::rooms)
