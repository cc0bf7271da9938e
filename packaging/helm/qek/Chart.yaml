apiVersion: v2
name: qek
description: A fleet of Qek servers under Agones, behind one address
type: application
version: 2.0.0
appVersion: 2.0.0
