// Echoes each key, and shows "done N." after a debounce of 150 ms.
import { render, Text, useInput } from "ink";
import { createElement, useEffect, useState } from "react";

function Search() {
  const [keys, setKeys] = useState(0);
  const [searched, setSearched] = useState(0);
  useInput(() => setKeys((count) => count + 1));
  useEffect(() => {
    const timer = setTimeout(setSearched, 150, keys);
    return () => clearTimeout(timer);
  }, [keys]);
  return createElement(Text, null, `ready, key ${keys}, done ${searched}.`);
}

render(createElement(Search));
