#!/bin/sh
n=$((2 + $1 * 7 % 10)); echo $n; echo $(seq 8 $((7 + n)))
