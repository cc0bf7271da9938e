qek_tests(store qek::store)
