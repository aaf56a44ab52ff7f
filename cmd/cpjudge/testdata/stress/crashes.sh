#!/bin/sh
read n; test "${n:-9}" -lt 3
