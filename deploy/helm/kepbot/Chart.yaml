apiVersion: v2
name: kepbot
description: A chat bot that says what shipped in Kubernetes, in Chinese and English
type: application
version: 0.1.0
appVersion: 0.1.0
