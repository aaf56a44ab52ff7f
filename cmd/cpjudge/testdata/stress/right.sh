#!/bin/sh
exec toy sum
