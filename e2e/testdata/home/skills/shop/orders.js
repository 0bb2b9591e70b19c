pillion.collect({ state: () => pillion.json("#orders") });
