#!/bin/sh
# A form for the recipes, drawn by dialog. It prints its values when it is saved.
values=$(dialog --stdout --keep-tite --ok-label Save --form Connect 10 44 2 \
    Host 1 1 localhost 1 8 24 0 \
    User 2 1 "" 2 8 24 0) || exit
echo "$values" | xargs echo Saved:
