qek_tests(store qek::store qek::fleet)
